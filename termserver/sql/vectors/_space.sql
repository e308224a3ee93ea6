-- The model whose stored vectors this one's points are compared with: node2vec for Text2Node, else itself.
create or replace function _space(model stored_model)
returns stored_model
language plpgsql stable parallel safe as $$
begin
    if model.built_on is null then
        return model;
    end if;
    return (select m from stored_model m where m.id = model.built_on);
end
$$;
