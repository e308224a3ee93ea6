-- A release's live model of that name. Without a name: the best one that maps phrases in SQL.
create or replace function _model(release integer, model text)
returns stored_model
language plpgsql stable parallel safe as $$
declare
    wanted text[] := case when model is null then '{termvec,snomed2vec}' else array[model] end;
    live stored_model;
begin
    select m.* into live
    from stored_model m
    where m.release_id = release and m.is_live and m.name = any (wanted)
    order by array_position(wanted, m.name)
    limit 1;
    if found then
        return live;
    elsif wanted[1] not in ('termvec', 'snomed2vec', 'node2vec', 'text2node') then
        raise invalid_parameter_value using message = format(
            'There is no model %L. The models are termvec, snomed2vec, node2vec and text2node.', model);
    elsif _release_label(release) is null then
        raise no_data_found using message = 'The release has been dropped.';
    end if;
    raise no_data_found using message = format(
        '%1$s has no %2$s model. Run `termserver train %2$s -t %1$s`.', _release_label(release), wanted[1]);
end
$$;
