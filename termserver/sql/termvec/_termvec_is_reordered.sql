-- Whether the words that two texts share stand in another order.
create or replace function _termvec_is_reordered(said text[], named text[])
returns boolean
language plpgsql immutable parallel safe as $$
begin
    return array(select word from unnest(said) as word where word = any (named))
        <> array(select word from unnest(named) as word where word = any (said));
end
$$;
